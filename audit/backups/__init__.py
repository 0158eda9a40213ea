"""Writing the whole office to one file, and bringing it back with none of its authority."""
