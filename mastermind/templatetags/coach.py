from django import template

from config.kit.formatting import number
from mastermind.wording import coach as wording

register = template.Library()

register.filter("fact_sentence", wording.fact)
register.filter("grade_words", lambda grade: wording.GRADES[grade])
register.filter("luck_words", lambda luck: wording.LUCK[luck])


@register.filter
def average(codes: float) -> str:
    """With as many decimals as it takes to tell small averages apart."""
    if codes >= 100 or codes == int(codes):
        return number(codes)
    return number(codes, 1 if codes >= 10 else 2)
