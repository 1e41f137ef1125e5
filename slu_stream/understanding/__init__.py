"""From words to frames: concepts, their values, what was taken back, doubts and the status."""
