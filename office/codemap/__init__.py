"""`xiaowang codemap`: a git hook that has the model keep a map of a repository."""
