"""Git, trees, processes, state and errors: what knows nothing of cases."""
