"""How tools are declared, offered, guarded and run."""
