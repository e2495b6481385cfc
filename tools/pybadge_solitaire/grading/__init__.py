"""Grades deals by how a model player fares on them. docs/grades.md has the method."""
