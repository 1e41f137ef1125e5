"""What the networks see of each word."""
