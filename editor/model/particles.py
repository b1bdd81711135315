"""Korean particles that depend on the word before them. A translation writes both forms, as in `{piece}이(가)`."""

import re

# After a final consonant, and after a vowel.
_FORMS = {"이(가)": "이 가", "을(를)": "을 를", "은(는)": "은 는", "과(와)": "과 와", "(으)로": "으로 로"}
EITHER = re.compile(f"({'|'.join(map(re.escape, _FORMS))})")
# The last syllable of a digit's or a letter's name, where that ends in a consonant.
_SPOKEN = dict(zip("013678lmnr", "영일삼육칠팔엘엠엔알", strict=True))
_RIEUL = 8


def particle(either: str, before: str) -> str:
    """An aside in brackets is not read out: 파란 사탕(B)이."""
    words = re.sub(r"(?<=\w)\([^()]*\)\Z|\W+\Z", "", before[-80:])
    last = _SPOKEN.get(words[-1:].lower(), words[-1:])
    final = (ord(last) - ord("가")) % 28 if "가" <= last <= "힣" else 0
    return _FORMS[either].split()[final == 0 or (final == _RIEUL and either == "(으)로")]
