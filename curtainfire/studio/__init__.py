"""What the studio and the replay viewer do, apart from how it looks. None of it needs a window."""
