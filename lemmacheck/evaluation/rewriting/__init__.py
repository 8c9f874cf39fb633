"""The source rewrite, which routes the literals, operators and calls of the user's code through a `Runtime`."""
