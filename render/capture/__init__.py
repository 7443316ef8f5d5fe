"""Pictures, clips and plots, as arrays and as files."""
