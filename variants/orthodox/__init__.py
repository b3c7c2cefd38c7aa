"""Orthodox chess."""
