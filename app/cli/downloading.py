"""nova-assistant download"""

from app.cli.terminal import console, note
from app.inference.catalogue import SENTIMENT
from app.inference.sentiment import Sentiment
from app.main import load_models
from app.settings import Settings


def download(settings: Settings) -> None:
    """Loading a model fetches just the files that it needs, and shows that they are whole."""
    note("Fetching the models: about 3 GB.")
    models = load_models(settings)
    _ = models.entailment, Sentiment(SENTIMENT, models.runtime.device)
    console().print("Every model is on this machine.")
