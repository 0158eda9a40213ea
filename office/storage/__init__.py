"""Where bytes are kept: the data folder, or a bucket that several hosts share."""
