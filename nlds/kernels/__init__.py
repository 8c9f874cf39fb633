"""The compiled kernels. They do not validate their arguments: the calling modules in `nlds` do."""
