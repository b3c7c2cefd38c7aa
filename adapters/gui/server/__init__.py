"""The server: it sends the page, and gives each tab a thread that answers its requests."""
