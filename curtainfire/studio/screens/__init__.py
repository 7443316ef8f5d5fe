"""The studio and the replay viewer: two screens over one timeline."""
