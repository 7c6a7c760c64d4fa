from django.template.loader import render_to_string

from campaign.pictures.faces import Face


def draw(face: Face) -> str:
    return render_to_string("pictures/face.svg", {"hue": face.seed % 360})
