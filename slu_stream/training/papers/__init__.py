"""The two published systems: a family of recurrent taggers, and a recursive network."""
