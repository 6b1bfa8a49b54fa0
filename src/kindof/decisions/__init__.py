"""What a reviewer has decided, and the file that keeps it."""
