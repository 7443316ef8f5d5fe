"""Everything seen, heard or pressed."""
