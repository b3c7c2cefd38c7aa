"""What `heterodox solve` reads and prints."""
