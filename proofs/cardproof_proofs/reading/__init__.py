"""Reads the proved packages of the checkers as equations."""
