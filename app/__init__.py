"""The command line and the web table."""
