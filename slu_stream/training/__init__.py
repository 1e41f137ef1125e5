"""Networks, the trainer, augmentation and export. torch lives here."""
