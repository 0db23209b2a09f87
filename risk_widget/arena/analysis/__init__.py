"""What finished games show: tables, statistics and charts."""
