"""op.yaml: its schema, its loader and the frozen model that everything else reads."""
