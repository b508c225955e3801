"""LDtk projects: https://ldtk.io/json"""
