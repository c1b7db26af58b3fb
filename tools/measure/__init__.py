"""Measures gpu-tidy on public projects, which are checked out in one folder."""
