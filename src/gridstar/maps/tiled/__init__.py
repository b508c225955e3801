"""The reader of Tiled maps: https://doc.mapeditor.org/en/stable/reference/tmx-map-format/"""
