"""The game around the stages: its menus, and runs with their scores and replays."""
