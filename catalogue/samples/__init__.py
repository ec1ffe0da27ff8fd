"""A public collection for a new site to show. Its owner has no password, so cannot log in."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import get_random_string

from catalogue.models import Collection, Puzzle
from catalogue.photos.images import prepare
from catalogue.photos.storage import attach
from catalogue.samples.paintings import paint
from catalogue.samples.puzzles import SAMPLES, Sample
from config.kit.models import User


def create() -> Collection:
    """The sample collection, made if there is none."""
    existing = Collection.objects.filter(is_sample=True).first()
    if existing:
        return existing
    with transaction.atomic():
        owner = User.objects.create_user(_free_username(), password=None)
        collection = Collection.objects.create(owner=owner, public=True, is_sample=True)
        puzzles = [(sample, _add(owner, sample)) for sample in reversed(SAMPLES)]
    # Painting is slow, so it comes after the transaction.
    for sample, puzzle in puzzles:
        for palette in sample.paintings:
            attach(puzzle, prepare(paint(palette)))
    return collection


def remove() -> bool:
    """Deletes the sample with its owner and its files. Says whether there was one."""
    deleted, _by_model = User.objects.filter(collection__is_sample=True).delete()
    return bool(deleted)


def _free_username() -> str:
    if User.objects.filter(username__iexact="sample").exists():
        return f"sample-{get_random_string(6).lower()}"
    return "sample"


def _add(owner: User, sample: Sample) -> Puzzle:
    today = timezone.localdate()
    acquired = None
    if sample.days_owned:
        acquired = today - timedelta(days=sample.days_owned)
    puzzle = owner.puzzles.create(acquired=acquired, **sample.fields)
    for days_ago, minutes in sample.solves:
        puzzle.solves.create(finished=today - timedelta(days=days_ago), seconds=minutes * 60)
    if sample.borrower:
        lent = today - timedelta(days=40)
        due = today - timedelta(days=5)
        puzzle.loans.create(borrower=sample.borrower, lent=lent, due=due)
    return puzzle
