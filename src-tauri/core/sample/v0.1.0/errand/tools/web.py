import httpx

from errand.settings import Settings


def fetch_page(settings: Settings, url: str) -> str:
    return httpx.get(url, follow_redirects=True, timeout=20).text[:20_000]
