"""What a pupil uses: their card, their part of the home page, their own words, and a lesson's door."""
