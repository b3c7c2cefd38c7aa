"""The browser board: a local server that gives each tab a daemon, and the page that it serves."""
