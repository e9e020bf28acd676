"""nova-assistant download"""

from app.inference.catalogue import SENTIMENT
from app.inference.sentiment import Sentiment
from app.settings import Settings
from app.terminal import console, note
from app.wiring.services import load_models


def download(settings: Settings) -> None:
    """Loading a model fetches just the files that it needs, and shows that they are whole."""
    note("Fetching the models: about 1.6 GB.")
    models = load_models(settings)
    _ = models.entailment, Sentiment(SENTIMENT, models.runtime.device)
    console().print("Every model is on this machine.")
