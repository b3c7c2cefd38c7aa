"""What all of the page's scripts use."""
