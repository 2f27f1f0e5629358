"""Language models: providers, history repair, fallback and usage."""
