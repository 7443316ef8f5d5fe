"""One short stage for each idiom of the genre."""
