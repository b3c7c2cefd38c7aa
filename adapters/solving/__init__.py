"""What `heterodox solve` and `heterodox eval` read and print."""
