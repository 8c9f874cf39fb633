"""A claim as a function of latent standard normals, whose distribution the engine may change."""
