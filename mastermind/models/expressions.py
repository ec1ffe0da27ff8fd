from typing import Any

from django.db.models import Func, IntegerField, QuerySet, Subquery


class SubqueryCount(Subquery):
    """The number of rows of a queryset that uses `OuterRef`.

    `Count` would join those rows to the outer query, which then evaluates its other subqueries
    once for each of them.
    """

    def __init__(self, rows: QuerySet[Any]) -> None:
        count = Func("pk", function="COUNT", output_field=IntegerField())
        super().__init__(rows.order_by().annotate(row_count=count).values("row_count"))
