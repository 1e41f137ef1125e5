"""From words to frames, a step to a file. `pipeline` runs the steps, and `analysis` holds what they find."""
