"""Builds and runs the GPU suite."""
