"""The pages: thin views and forms over the services. They see views and reports, never state."""
