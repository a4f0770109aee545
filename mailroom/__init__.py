"""Mail in and out. It reads views and reports, and calls the same services as pages do."""
