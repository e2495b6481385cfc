"""The table and what its menu opens. Each `View` is loaded only while it shows."""
