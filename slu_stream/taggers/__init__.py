"""Loading a bundle, running its network, and decoding tags."""
