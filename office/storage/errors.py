class BucketError(OSError):
    """The bucket is out of reach, or refused. It says nothing of whether a file is there."""
