"""Scripts: the scheduler, the order in which it resumes them, and what they wait for."""
