"""Taps and drags, for a host that has them. No build has this floor, and no board loads it.

It runs beside the program, which may be the linked build. So it imports only plain data from the
floors below, and reaches all else through the app that it is handed.
"""
