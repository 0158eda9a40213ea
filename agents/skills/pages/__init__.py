"""What any skill needs in order to read a page."""
