"""The menu and what it opens. Each module has a class `View`, loaded only while it shows."""
