"""Handing checkpoints to people outside, who can then prove that history was not rewritten."""
