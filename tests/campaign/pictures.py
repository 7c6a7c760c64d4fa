"""Image files to upload."""

from io import BytesIO

from PIL import Image


def picture(size=(900, 600), mode="RGB", kind="JPEG", **more):
    Image.new(mode, size).save(file := BytesIO(), kind, **more)
    return file.getvalue()
