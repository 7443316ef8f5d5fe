"""Barrages in BulletML."""
