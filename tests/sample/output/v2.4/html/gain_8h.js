var gain_8h =
[
    [ "Overflow", "gain_8h.html#ga060a4a3d6ddebd0a7dd5ccd7517ad88c", [
      [ "Keep", "gain_8h.html#gga060a4a3d6ddebd0a7dd5ccd7517ad88ca02bce93bff905887ad2233110bf9c49e", null ],
      [ "Clip", "gain_8h.html#gga060a4a3d6ddebd0a7dd5ccd7517ad88ca6adac929b615be2e0d213eb9d1ad15ba", null ],
      [ "Fold", "gain_8h.html#gga060a4a3d6ddebd0a7dd5ccd7517ad88ca7b0da812abcd107490aeb0aa803c9cfe", null ]
    ] ]
];