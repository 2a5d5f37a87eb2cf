guess = shoot = sense = buy = snipe = expose = challenge = grant = inquire = first_vote = second_vote = (
    face_off
) = beautiful_mind = handshake = None
