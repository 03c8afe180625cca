"""Fits the network in grader/paper/digits.py, on the half of the MNIST sample that simulated students never write.

python -m pip install torch onnx
python -m benchmarks.train_digits
"""

import cv2
import numpy as np
import torch
from torch import nn

from benchmarks.handwriting import FOR_TRAINING, digits
from grader.paper.digits import NETWORK, centered

EPOCHS, BATCH, SIDE = 70, 50, 84


def distorted(picture, rng):
    """Slanted, bent, blurred and with a thicker or thinner pen, and then cut tight."""
    large = cv2.resize(picture, (SIDE, SIDE), interpolation=cv2.INTER_CUBIC)
    ys, xs = np.mgrid[:SIDE, :SIDE].astype(np.float32) - SIDE / 2
    bends = [
        cv2.resize(rng.normal(0, 2.2, (4, 4)), (SIDE, SIDE), interpolation=cv2.INTER_CUBIC) for _ in "xy"
    ]
    across = xs * rng.uniform(1, 1.5) + ys * rng.uniform(-0.3, 0.3) + bends[0] + SIDE / 2
    down = ys * 1.1 + xs * rng.uniform(-0.15, 0.15) + bends[1] + SIDE / 2
    bent = cv2.remap(large, across.astype(np.float32), down.astype(np.float32), cv2.INTER_LINEAR)
    blurred = cv2.GaussianBlur(bent, (0, 0), rng.uniform(0.8, 5))
    pale = rng.uniform(0.1, 0.45)
    ink = np.clip((blurred / blurred.max() - pale) / (1 - pale) * rng.uniform(1, 1.5), 0, 1)
    x, y, width, height = cv2.boundingRect((ink > rng.uniform(0.1, 0.3)).astype(np.uint8))
    return ink[y : y + height, x : x + width]


def examples(which, rng):
    """Freshly distorted, with their digits."""
    pairs = [
        (centered(distorted(picture, rng)), int(digit))
        for digit, pictures in digits().items()
        for picture in pictures[which]
    ]
    squares, labels = zip(*pairs, strict=True)
    return torch.tensor(np.array(squares))[:, None], torch.tensor(labels)


def layer(inputs, outputs, stride=1):
    return nn.Conv2d(inputs, outputs, 3, stride, padding=1), nn.BatchNorm2d(outputs), nn.ReLU()


def main():
    rng = np.random.default_rng(1)
    torch.manual_seed(1)
    layers = [*layer(1, 16), *layer(16, 32, 2), *layer(32, 32), *layer(32, 48, 2), *layer(48, 64, 2)]
    network = nn.Sequential(*layers, nn.Flatten(), nn.Dropout(0.3), nn.Linear(64 * 4 * 4, 10))
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    steps = EPOCHS * 10 * FOR_TRAINING // BATCH
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.005, total_steps=steps)
    for _ in range(EPOCHS):
        squares, labels = examples(slice(FOR_TRAINING), rng)
        for batch in torch.randperm(len(labels)).split(BATCH):
            optimizer.zero_grad()
            nn.functional.cross_entropy(network(squares[batch]), labels[batch]).backward()
            optimizer.step()
            schedule.step()
    squares, labels = examples(slice(FOR_TRAINING, None), rng)
    right = network.eval()(squares).argmax(1) == labels
    print(f"{right.float().mean():.1%} of the other half are read rightly")
    any_count = {"digits": {0: "count"}}
    torch.onnx.export(
        network, (squares[:1],), NETWORK, input_names=["digits"], dynamic_axes=any_count, dynamo=False
    )


if __name__ == "__main__":
    main()
